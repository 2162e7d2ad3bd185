"""Tables and reports to text, Markdown, LaTeX, HTML, CSV and JSON."""
