"""Pictures for the ``quantization.*`` claims."""
