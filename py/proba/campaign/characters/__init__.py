"""Sheets: their traits, pools, saved checks and copies."""
