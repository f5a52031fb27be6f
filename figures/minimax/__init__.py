"""Pictures for the ``minimax.*`` claims."""
