format: 1
title: "Week 12: arrays and tables"
file: shop.py
packages: [numpy, pandas]
