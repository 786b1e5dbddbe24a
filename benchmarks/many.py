"""The views of the Multiclass and Multi-label pages that have a scrubber."""

SCRUBBED: list[str] = ["/multiclass?multiclass_view=training&dataset=blobs&classes=4"]
