rules:
  unpinned-uses:
    config:
      # Actions are pinned to their release tags.
      policies:
        "*": ref-pin
  unpinned-images:
    # The tests are to run on Debian 12 as it is today.
    ignore: [release.yml]
