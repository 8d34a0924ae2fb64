export const publicChannels = {}
