"""`.luscene.json`: the scene source that people edit."""
