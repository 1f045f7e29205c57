"""Starting, confining, limiting and killing the processes that run student code."""
