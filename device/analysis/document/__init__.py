"""One outline of a document, written out as HTML, as Markdown or for a terminal."""
