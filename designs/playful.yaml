# For children: round letters, bunting and bright colours.
look: playful
typeface: poppins
colour: "#1670c0"
accents: ["#ffc226", "#f0566b", "#2db58a"]
