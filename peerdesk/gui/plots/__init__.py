"""Figures, drawn with pyqtgraph."""
