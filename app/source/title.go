package source

// LongestTitle is the limit of a published site's title, in characters.
const LongestTitle = 60
