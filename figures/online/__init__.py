"""Pictures for the ``online.*`` claims."""
