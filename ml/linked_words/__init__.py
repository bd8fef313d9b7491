"""The hypertext paper's task: is a word linked anywhere in its article?"""
