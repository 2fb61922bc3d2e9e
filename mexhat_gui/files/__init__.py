"""File input and output: lessons, tables, images, reports and worksheets."""
