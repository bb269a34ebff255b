//! Heightfields, the isometric projection, the step rule, brushes and the map format.
