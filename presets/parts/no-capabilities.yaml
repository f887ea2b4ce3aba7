capabilities: {drop: [ALL]}
