# A magazine: a solid masthead, large numerals and one strong colour.
look: modern
typeface: barlow
colour: "#d63c21"
