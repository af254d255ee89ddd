# A gift book: centred serif type, fine rules and lozenges.
look: elegant
typeface: spectral
colour: "#6e1e32"
accents: ["#b08a3e"]
