"""What phones add: their own table and pages, and the pages on which the table lets them in."""
