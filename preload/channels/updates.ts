export const updatesChannels = {}
