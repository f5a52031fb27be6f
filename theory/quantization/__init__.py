TOPICS: tuple[str, ...] = ()
