// No mocks: each is the real library, as environment.js has loaded it.
for (const [name, load] of sharedLibraries) jest.doMock(name, load);
