"""Pictures for the ``stability.*`` claims."""
