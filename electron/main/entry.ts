import { enableCompileCache } from 'node:module'
import { join } from 'node:path'
import { app } from 'electron'

// The cache serves only what is loaded after this line. The variable passes it on to the other processes and threads.
process.env.NODE_COMPILE_CACHE ??= join(
  process.env.BIONABIO_USER_DATA || app.getPath('userData'),
  'Code Cache',
  'compiled',
)
enableCompileCache()
void import('./index.ts')
