"""Pictures for the ``graphs.*`` claims."""
