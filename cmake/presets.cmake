# Embeds the built-in presets.
