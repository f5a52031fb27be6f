"""Stability, online learning, Mercer's theorem and the elastic net: three decks of one class."""

from functools import partial

from boundlab import Source

TOPICS = ("definitions", "online", "steps", "mercer", "elastic_net", "penalties")

slide = partial(Source, "Tomaso Poggio", "Loose Ends: stability, various definitions")
online_slide = partial(Source, "Tomaso Poggio", "Loose Ends: online stability")
kernel_slide = partial(Source, "Lorenzo Rosasco", "Mercer Theorem, Elastic Net")
