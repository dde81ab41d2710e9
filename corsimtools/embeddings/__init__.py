"""Models, their files and their trainers."""
