"""Drawing on the photo. Shapes are given in cells and reach the picture through the mesh, so they bend with the page."""
