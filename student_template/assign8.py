"""Homework 8"""
