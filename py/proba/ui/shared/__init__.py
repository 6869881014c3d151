"""What several features use. It knows none of them."""
