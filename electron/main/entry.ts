import { join } from 'node:path'
import { app } from 'electron'

// For `build/code-cache.ts`, here and in the server's process. It has to be set before the code that it serves is loaded.
process.env.BIONABIO_CODE_CACHE = join(
  process.env.BIONABIO_USER_DATA || app.getPath('userData'),
  'Code Cache',
  'node',
)
void import('./index.ts')
