export const referenceChannels = {}
