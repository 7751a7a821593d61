((glsl_code) @injection.content
  (#set! injection.language "glsl")
  (#set! injection.include-children))
