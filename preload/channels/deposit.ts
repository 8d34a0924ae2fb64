export const depositChannels = {}
