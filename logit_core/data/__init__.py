"""Where rows come from: generators, bundled tables and files."""
