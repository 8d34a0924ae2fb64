export const exportsChannels = {}
