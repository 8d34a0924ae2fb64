import { enableCompileCache, flushCompileCache } from 'node:module'
import { join } from 'node:path'
import { app } from 'electron'

// Compiling is much of a launch. The cache has to be on before the code that it serves is loaded.
enableCompileCache(join(process.env.BIONABIO_USER_DATA || app.getPath('userData'), 'Code Cache', 'node'))
app.once('quit', () => flushCompileCache())
void import('./index.ts')
