export const recordsChannels = {}
