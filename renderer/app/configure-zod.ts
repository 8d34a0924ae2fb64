import { config } from 'zod/v4/core'
import portuguese from 'zod/v4/locales/pt.js'

// Before any schema is built: zod's compiler needs `eval`, which the content security policy forbids.
config({ ...portuguese(), jitless: true })
