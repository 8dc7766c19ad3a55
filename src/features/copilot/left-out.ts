// Stands in for what `agents` brings to send email, serve sockets and call other MCP servers, through aliases in
// wrangler.toml. The copilot does none of that, and the packages would take the bundle over its limit.
function leftOut(): never {
  throw new Error("This part of `agents` is left out of the bundle. See [alias] in wrangler.toml.");
}

export {
  leftOut as Client,
  leftOut as createMimeMessage,
  leftOut as newWebSocketRpcSession,
  leftOut as SdkHttpError,
  leftOut as SSEClientTransport,
  leftOut as StreamableHTTPClientTransport,
  leftOut as validateClientMetadataUrl,
};
