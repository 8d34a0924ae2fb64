// Run in a process of its own: prints why the file is refused, and the peak memory that finding out took.
import { openWorkbook } from '../../electron/sheets/read/open.ts'

const message = await openWorkbook(process.argv[2]).then(
  () => 'read',
  (error) => error.message,
)
console.log(JSON.stringify({ message, megabytes: process.resourceUsage().maxRSS / 1024 }))
