"""Who is who: which known paper or person each row of a later download is."""
