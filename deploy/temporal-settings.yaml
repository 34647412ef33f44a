# The same tuning as the local launcher's: round trips to the server are most of a purchase's time.
history.transferProcessorMaxPollRPS: [{ value: 1000 }]
matching.numTaskqueueReadPartitions: [{ value: 1 }]
matching.numTaskqueueWritePartitions: [{ value: 1 }]
system.enableActivityEagerExecution: [{ value: true }]
