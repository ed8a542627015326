"""The lessons as a static JupyterLite site."""
