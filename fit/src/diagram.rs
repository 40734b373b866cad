//! Draws boards as SVG.
