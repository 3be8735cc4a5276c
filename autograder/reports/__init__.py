"""All that people read: pages, tables and LMS lists. Notes become Dutch here."""
