export const tubesChannels = {}
