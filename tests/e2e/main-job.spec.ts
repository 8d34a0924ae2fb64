import { test } from '../support/app.ts'
import { runMainJob } from '../support/main-job.ts'

test('from an empty folder: import 1,000 animals, find one, export, restart, and move them to another database', ({
  launch,
}) => runMainJob(launch))
