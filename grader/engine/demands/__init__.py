"""What a check can demand. Each demand is one file, and `order.py` lists them."""
