<h1>oascope</h1>
