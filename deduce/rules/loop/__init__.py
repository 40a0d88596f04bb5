"""The single loop, its paths and faces, and the cells that it must visit or avoid."""
