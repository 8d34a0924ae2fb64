export const accountsChannels = {}
