"""The Reviews step: sheets out, sheets in, and which reviews count."""
