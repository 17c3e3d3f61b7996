"""Drawing on the photo. Shapes are given in cells and pass through the mesh, so they bend with the page."""
