"""One learning management system a file: how it names downloads and lays out its gradebook."""
