export default function stopServers() {
  return globalThis.stopServers();
}
